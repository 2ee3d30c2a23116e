title: The Ledger
roles:
  nora: {start: foyer, secret: "You emptied the strongbox."}
  sam: {start: office, if_absent: npc, secret: "You saw who did it."}
places:
  foyer: {text: "A dripping umbrella stand.", exits: [office, vault]}
  office: {text: "Two desks, one chair.", exits: [foyer]}
  vault: {text: "Steel shelves.", exits: [foyer], needs: you have pass}
items:
  pass: {held_by: porter}
  ledger: {in: vault, text: "The sums do not add up."}
npcs:
  porter:
    patrol: {places: [foyer, office], every: 20s}
    goals: [{when: siren happened, take: ledger, bring_to: office}]
    topics:
      vault: {say: "Shut the door behind you.", do: [give pass to you]}
actions:
  shred ledger:
    when: [you have ledger, you are in office]
    do: [destroy ledger]
    tell: {you: "It comes out as ribbons.", here: "{actor} feeds the shredder."}
    too_late: "The ledger has vanished."
beats:
  siren: {when: ledger leaves vault, tell: {all: "A siren starts."}}
  auditors: {after: siren, wait: 1m, tell: {all: "A car draws up."}}
endings:
  ribbons: {when: ledger is destroyed, text: "Nora is promoted."}
  caught: {when: [auditors happened, sam has ledger], text: "Nora is led away."}
  baffled: {when: auditors happened, text: "The books stay shut."}
