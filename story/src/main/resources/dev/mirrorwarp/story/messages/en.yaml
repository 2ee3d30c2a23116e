# The engine's words, in ICU's MessageFormat.
messages:
  # Narration, for whoever acts.
  you.take: You take {item}.
  you.drop: You put down {item}.
  you.give: You give {item} to {person}.
  you.receive: "{person} {person_number, select, plural {give} other {gives}} you {item}."
  you.have: You now have {item}.
  you.ask: You ask {person} about {topic}.
  you.done: "{action}: done."
  you.see_nothing: You see nothing special about {item}.
  you.barred: The way to {place} is barred.
  you.no_way: You cannot get there from here.
  you.miss_item: You reach for {item} too late.
  you.miss_person: "{person} {person_number, select, plural {have} other {has}} gone."
  you.miss_gift: "{person} no longer {person_number, select, plural {have} other {has}} {item}."
  you.miss_moment: The moment has passed.

  # Narration, for the others and for the download.
  other.take: "{actor} {actor_number, select, plural {take} other {takes}} {item}."
  other.drop: "{actor} {actor_number, select, plural {put} other {puts}} down {item}."
  other.give: "{actor} {actor_number, select, plural {give} other {gives}} {item} to {person}."
  other.have: "{actor} now {actor_number, select, plural {have} other {has}} {item}."
  other.look: "{actor} {actor_number, select, plural {look} other {looks}} at {item}."
  other.ask: "{actor} {actor_number, select, plural {ask} other {asks}} {person} about {topic}."
  other.go: "{actor} {actor_number, select, plural {go} other {goes}} to {place}."
  other.arrive: "{actor} {actor_number, select, plural {arrive} other {arrives}}."
  other.arrive_from: "{actor} {actor_number, select, plural {arrive} other {arrives}} from {place}."
  other.leave: "{actor} {actor_number, select, plural {slip} other {slips}} away."

  # Buttons in a scene.
  choice.look: Look
  choice.take: Take
  choice.drop: Put down
  choice.give: Give to {person}
  choice.ask: Ask about {topic}
  choice.ask_for: Ask for {item}
  choice.go: Go to {place}
  choice.go_barred: Go to {place} (barred)
  scene.talk: Talk to {names}
  map.leads: leads to {names}
  map.dead_end: leads nowhere
  map.unvisited: not yet visited

  # Roles.
  role.yours: You are {actor}
  role.release: Let someone else play {actor}
  role.count: "{taken} of {roles, plural, one {# role} other {# roles}} taken."

  # Why a click or a line of chat was refused.
  refusal.no_such_role: There is no such role.
  refusal.over: The story is over.
  refusal.has_role: You have a role already.
  refusal.taken: Someone else has just taken {person}.
  refusal.not_yours: That role is not waiting for you.
  refusal.not_away: Only the host can free a role, and only while its player is away.
  refusal.offstage: You are not on stage.
  refusal.not_now: You cannot do that now.
  refusal.empty: Type something to say.
  refusal.too_fast: You are talking too fast. Take a breath.

  # The download.
  book.cast: With {names}.
  book.ending: "The end: {ending}"

  # The page.
  page.connecting: Connecting…
  page.reconnecting: The connection is lost. Trying again…
  page.unreachable: The story cannot be reached. This page keeps trying. If that takes long, ask whoever runs it.
  page.missing: There is no such performance. Its link may be incomplete, or it may have been deleted.
  page.start: Start a new performance
  page.restarted: The story was started again, so this is a new performance.
  page.full: This performance is full.
  page.sign_in: You need to sign in to play this story.
  page.other_tab: You are now playing in another tab.
  page.banned: You are banned from playing for now.
  page.closed: You are no longer connected to this performance.
  page.reload: Try again
  page.failed: That did not go through. Try again.
  page.connected: Connected
  page.invite: Invite
  page.invitation: Send this link to the others
  page.copied: The link is copied.
  page.another_role: Play another role in a new tab
  page.choose: Choose your role
  page.free: Free
  page.free_with_agent: Free. An agent plays this role if nobody does
  page.taken: Taken
  page.away: Kept for a player who is away
  page.claiming: Yours in a moment…
  page.all_taken: Every role is taken. Stay, and you can read the story when it ends.
  page.given_up: Your role was given up. You know its secret, so you cannot take another.
  page.give_up: Give up this role
  page.give_up_warning: Anyone with the link can then take it, and read its secret. You cannot take another.
  page.give_up_confirm: Yes, give it up
  page.only_you: Only you know
  page.secret: Your secret
  page.begun: The story has begun.
  page.not_begun: The story begins when the first of you steps in.
  page.enter: Step into the story
  page.story: The story so far
  page.narration: Narration
  page.speech: Say something to those present
  page.alone: Nobody is here to listen
  page.say: Say
  page.exits: Go to
  page.barred: barred
  page.actions: Do
  page.company: With you
  page.player: player
  page.things: Here
  page.inventory: You carry
  page.map: Map
  page.end: The end
  page.download: Download the story
  page.again: Play again
  page.author: Author’s map
