title: The Lamp
roles:
  ada: {start: hall, secret: Ada hid the oil.}
  bo: {start: hall, secret: Bo broke the wick., if_absent: npc}
places:
  hall: {text: A dark hall., exits: yard}
  yard: {text: A wet yard., exits: hall}
items:
  lamp: {in: hall, text: It is brass.}
npcs:
  cat: {patrol: {places: [hall, yard], every: 1h}}
counters: {steps: 0}
actions:
  count: {do: increase steps, tell: "That makes {steps}."}
  light it: {when: [you have lamp, you are in yard], tell: {here: "{actor} strikes a match."}}
beats:
  dawn: {wait: 10h, tell: The sun rises.}
endings:
  lit: {when: light it happened, text: "Light, after {steps} steps."}
