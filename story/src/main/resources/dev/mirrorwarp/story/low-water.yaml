title: Low Water
intro: >
  Thirty years ago they closed the dam and drowned the village of Harrow. Everyone got out but Tom Asher, the
  bell-ringer. This summer the reservoir has run dry, the streets are standing in the sun again, and the Water Board has
  sent an assessor to settle how he died. Three people have come back who would rather she did not. Rain is forecast
  within the half hour.
too_late: You are a moment too late. It has been that sort of life.

roles:
  ines:
    name: Ines Calder
    text: The engineer who closed the dam. She has built eleven since, and visited none.
    start: dam
    if_absent: npc
    secret: >
      You shut the gates at five, not six. The Minister had a train to catch, and you had the constable's signed
      all-clear in your hand. That hour would have saved Tom Asher. The true time is in the gate log, in the valve
      house, and you still have the key. Sink the log, or find someone who can bear to hear it.
    patrol: {places: [dam, landing, street], every: 70s}
    goals:
      - {when: last warning happened, go_to: dam}
    topics:
      that morning:
        say: Six o'clock, as advertised. I had the constable's all-clear. I don't know what else you want.
      the stopped clock:
        when: [clock read is set, ines spoke is not set]
        say: >
          Ten past five. Yes. I shut the gates an hour early, so that a Minister could catch a train. It is in the log,
          in the valve house, in my own neat hand. I have been waiting thirty years for someone to look at a clock.
        do: [set ines spoke, add 1 to truths]
      the valve house:
        when: [ines spoke is set, ines has brass key]
        say: Take it. I have carried it through four countries.
        do: give brass key to you
    reactions:
      - {when: you have gate log, say: "Page ninety. You needn't pretend you haven't looked."}

  corin:
    name: Corin Vale
    text: Harrow's last constable. He signed the paper that said the village was empty.
    start: landing
    if_absent: npc
    secret: >
      On the last night Tom would not stop ringing the bell, so you locked him in the vestry to sober up. You signed the
      all-clear in advance, meaning to fetch him at half past five. When you came down the hill the street was already
      a river; you have always supposed your watch was slow. You still have the vestry key. The arrest is in your charge
      book, under the hearthstone of the police house. You will need something to lift it.
    patrol: {places: [landing, street, square], every: 60s}
    goals:
      - {when: last warning happened, go_to: dam}
    topics:
      that morning:
        say: I knocked at every door. Every house door. There's nothing in the police house, if you were wondering.
      the last arrest:
        when: [book found is set, corin spoke is not set]
        say: >
          I locked him in the vestry. For ringing a bell. I was coming back for him at half past five, I had a flask of
          tea for him, and the water was there before me. He's still behind that door.
        do: [set corin spoke, add 1 to truths]
      the vestry:
        when: [corin spoke is set, corin has iron key]
        say: You open it. I've opened it every night for thirty years.
        do: give iron key to you
    reactions:
      - {when: you have crowbar, say: "That's mill property. What would you be wanting to lift?"}

  maud:
    name: Maud Asher
    text: Tom's sister. With the Board's compensation she built New Harrow its school and its clinic.
    start: square
    if_absent: npc
    secret: >
      Tom did not drown. You found him locked in the vestry, let him out through the crypt and rowed him away from his
      debts. Then the Board offered money for a dead man, and you took it. You have never asked why two people cross the
      road when they see you. Your note to him is still in the crypt, whose only way in is now the locked vestry. If the
      assessor reads it, the Board will want its money back. His postcards stopped nine years ago.
    patrol: {places: [square, chapel, square, mill], every: 55s}
    goals:
      - {when: last warning happened, go_to: dam}
    topics:
      her brother:
        say: He is a terrible singer and he owes everyone money. Was. Owed. It's the heat.
      the note in the jar:
        when: [note found is set, maud spoke is not set]
        say: >
          I rowed him out at four, with the stars still up. He was dry as a biscuit. Then the Board came with a cheque,
          and we had ninety children and no school. I never thought who else might be paying for it.
        do: [set maud spoke, add 1 to truths]
    reactions:
      - {when: you have iron key, say: "I'd leave that door alone. Or else I'd let me go first."}

npcs:
  pell:
    name: Assessor Pell
    text: From the Water Board. Wrong shoes, sharp pencil. She collects any paper left lying about.
    start: dam
    pace: 7s
    patrol: {places: [dam, street, square, street], every: 80s}
    goals:
      - {when: last warning happened, go_to: dam}
      - {when: [note found is set, nobody has note], take: note}
      - {when: [book found is set, nobody has charge book], take: charge book}
      - {when: [a player visited valve house, nobody has gate log], take: gate log}
    topics:
      the inquiry:
        say: >
          One death, one box on the form marked "Cause". I go by paper. Whatever is in my hands when I close the file is
          what happened. If I were curious, I should start at the schoolhouse.
      what she suspects:
        when: truths is at least 1
        say: That people who feel guilty are seldom guilty of the thing they feel. It is no use to me. There's no box.
      the boatman:
        when: you visited landing
        say: He gave no name and wants no pay. He knew where the landing steps were, under two feet of silt.
    reactions:
      - {say: "Pell, Water Board. If you find anything in writing, it is mine. If you drop it in the sluice, I shall never know."}
      - {when: you have note, say: "That is remarkably dry paper, for something that has been under a lake."}

  boatman:
    text: An old man in a hood, all beard and oilskin. He keeps looking at the belfry.
    start: landing
    pace: 6s
    patrol: {places: [landing, street, square, mill, square, street], every: 45s}
    goals:
      - {when: [boatman has clapper, named is set], go_to: belfry, say: "Thirty years, and she's still hung crooked.", do: set ready}
      - {when: ready is set, go_to: belfry}
      - {when: boatman has clapper, go_to: chapel}
    topics:
      the bell:
        say: >
          She's got no tongue. Somebody threw it in the mill race, the last night, to get some peace. You'd want a long
          hook to fish it out. If it turned up I'd be glad to hold it.
      a long hook:
        when: boatman has boathook
        say: Take mine. It's no great loss to a man with no water.
        do: give boathook to you
        too_late: He spreads his empty hands. Someone else has just borrowed it.
      the dark:
        when: you visited vestry
        say: Miss Orrin kept a storm lantern on top of the school cupboard. So I've heard.
      his name:
        when: [named is not set, truths is below 3]
        say: There's three people in this valley with something to say. I'll say mine when they've said theirs.
      Tom Asher:
        when: [named is not set, truths is at least 3]
        say: >
          Present. I stopped writing when I heard what the school was called, Maudie; it's hard to send postcards from
          under a plaque. I didn't know about you other two. I'm sorry. Put that bell's tongue in my hand, and meet me
          up the tower.
        do: set named
        tell: {all: "Somewhere in the ruins, an old man has pushed back his hood."}
    reactions:
      - {when: you are maud, tell: {you: "The boatman looks at you a moment too long, and then attends to a knot."}}
      - {when: you have clapper, say: "That's her. Careful, now. She's heavier at one end, like most of us."}

places:
  dam:
    text: A curve of concrete holding back nothing. The assessor's trestle table stands by the rail, and far below it the last of the river roars through the sluice.
    exits: [valve house, landing]
  valve house:
    text: Cool, green and humming. Four iron wheels, a stool, and a shelf that nobody has dusted since the opening.
    exits: dam
    needs: you have brass key
    locked: The door has a brass lock, stamped ENGINEER ONLY.
  landing:
    text: Stone steps go down to where the water was. A rowing boat lies on the cracked mud like a dropped shoe.
    exits: [dam, street]
  street:
    name: Candle Street
    text: Roofless houses, all the same soft grey. Every front door is shut. People locked up when they left.
    exits: [landing, schoolhouse, police house, square]
  schoolhouse:
    text: Twelve desks, each with a drift of mussel shells. Above the blackboard hangs a clock, blind with silt.
    exits: street
  police house:
    text: One room, one counter, one fireplace. The hearthstone sits a little proud of the floor.
    exits: street
  square:
    text: The stump of the elm, the horse trough, the war memorial with its names washed smooth. It is very quiet without birds.
    exits: [street, mill, chapel]
  mill:
    text: The wheel has fallen on its side. Beneath it the race still holds a yard of black water, and something in it glints.
    exits: square
  chapel:
    text: The pews have floated into one corner and settled there like cattle. A stair winds up the tower. The vestry door is oak, and shut.
    exits: [square, belfry, vestry]
  belfry:
    text: The only room in Harrow that was never under water. The bell hangs green and open-mouthed, and you can see the weather coming.
    exits: chapel
  vestry:
    text: There are no bones. You look twice. There is a chair, a row of coat hooks, and a trapdoor that has been pushed open from below.
    exits: [chapel, crypt]
    needs: you have iron key or vestry opened happened
    locked: Locked, from the outside. The constable held the keys to everything in Harrow.
  crypt:
    text: Ashers and Vales lie shelved together. At the far end, a coal chute just wide enough for a thin man has long since fallen in.
    exits: vestry
    needs: you have lantern
    locked: The steps go down into perfect blackness. You need a light.

items:
  brass key: {held_by: ines, text: "Worn bright on one side, by a thumb."}
  iron key: {held_by: corin, text: "As long as your hand. The label says VESTRY, and has been rewritten several times."}
  boathook: {held_by: boatman, text: "Ten feet of ash. The letters T.A. have been almost entirely sanded off."}
  lantern:
    in: schoolhouse
    text: A storm lantern, wrapped in three oilskins by someone who expected to be back. It lights at the second try.
    too_late: Your fingers close on air. Someone else has the lantern.
  crowbar:
    in: mill
    text: More rust than bar, but there is one good heave left in it.
    too_late: There is only a crowbar-shaped mark in the mud. Someone was quicker.
  gate log:
    in: valve house
    text: "Page ninety: \"All-clear received, signed Vale. Gates shut 05.00 at the Minister's request. I. Calder.\" The notices all said six."
    too_late: The log has just left the shelf in other hands.
  charge book:
    text: "Sealed in a biscuit tin. The last entry: \"11.40 pm. T. Asher, ringing. Held in vestry, cell being packed. Release 5.30.\" The box for the release is empty."
    too_late: Someone else has the charge book, and is already reading.
  note:
    text: "In a stoppered jam jar: \"Tom. Coal chute, four o'clock, I'll have the boat. Leave your cap where they'll find it. Burn this. M.\""
    too_late: The jar is gone. You hear it clink in someone else's pocket.
  clapper:
    text: The bell's iron tongue, as heavy as a sleeping child.
    too_late: Someone else has shouldered the clapper.
  plaque: {in: dam, fixed: yes, text: "THESE GATES WERE CLOSED AT SIX IN THE MORNING, FOR THE GOOD OF ALL."}
  memorial: {in: square, fixed: yes, text: "One name is newer, scratched with a nail by someone who must have dived for it: TOM. SORRY."}
  bell: {in: belfry, fixed: yes, text: "Round the lip: I CALL THE LIVING. It has no clapper."}

flags: [clock read, book found, note found, ines spoke, corin spoke, maud spoke, named, ready, closed]
counters: {truths: 0}

actions:
  wipe the clock:
    when: [you are in schoolhouse, clock read is not set]
    do: set clock read
    tell:
      you: The hands stopped when the water reached them, at ten past five. But the gates were not to close until six. The engineer might care to explain.
      here: "{actor} wipes the clock. It stopped at ten past five, fifty minutes before the flood was due."
    too_late: Another sleeve has got there first. The clock says ten past five.
  lift the hearthstone:
    when: [you are in police house, you have crowbar, book found is not set]
    do: [set book found, give charge book to you, destroy crowbar]
    tell:
      you: The stone comes up and the crowbar snaps. Underneath is a biscuit tin, sealed with wax, and in it the constable's charge book.
      here: "{actor} levers up the hearthstone and lifts out the constable's charge book."
  fish in the mill race:
    when: [you are in mill, you have boathook]
    once: yes
    do: give clapper to you
    tell:
      you: A kettle. A boot. Then something that pulls back, and comes up streaming. It is the clapper of the chapel bell.
      here: "{actor} hauls the clapper of the chapel bell out of the mill race."
  search the shelves:
    when: [you are in crypt, note found is not set]
    do: [set note found, give note to you]
    tell:
      you: Between two great-aunts stands a jam jar, with a note in it. The writing is Maud Asher's.
      here: "{actor} finds a jam jar among the coffins, with a note in it."
    too_late: There is a clean ring in the silt where a jar stood a moment ago.

  admit to the hour:
    when: [you are ines, you are not alone, ines spoke is not set]
    do: [set ines spoke, add 1 to truths]
    tell:
      you: You say it, figures and all. It takes eleven seconds. You had always imagined it would take longer.
      here: "\"I shut the gates at five,\" says Ines Calder. \"An hour early. He should have had another hour.\""
  admit to the locked door:
    when: [you are corin, you are not alone, corin spoke is not set]
    do: [set corin spoke, add 1 to truths]
    tell:
      you: You give it like evidence, with the times. Your hands, you notice, have taken off your hat.
      here: "\"I locked him in the vestry,\" says Corin Vale, \"and I signed to say that there was no one there.\""
  admit to the boat:
    when: [you are maud, you are not alone, maud spoke is not set, ines spoke is set or corin spoke is set or note found is set]
    do: [set maud spoke, add 1 to truths]
    tell:
      you: You had thought of it as a secret kept from the Water Board. It had not struck you who else it was kept from.
      here: "\"He wasn't there,\" says Maud Asher. \"I rowed him out at four. Nobody drowned. I took the money anyway.\""

  sink the gate log:
    when: [you are in dam, you have gate log]
    do: destroy gate log
    tell: {you: "It opens as it falls, and flaps once.", here: "{actor} leans over the sluice, and straightens up without the gate log."}
  sink the charge book:
    when: [you are in dam, you have charge book]
    do: destroy charge book
    tell: {you: "The tin bobs, fills, and goes under.", here: "{actor} lets a biscuit tin slip into the sluice."}
  sink the note:
    when: [you are in dam, you have note]
    do: destroy note
    tell: {you: "You take out the stopper first, to be sure.", here: "{actor} drops a jam jar into the sluice."}

  close the inquiry:
    name: Have Pell close the file (this ends the story)
    when:
      - you are in dam
      - pell is here
      - any: [pell has gate log, pell has charge book, pell has note, you visited chapel, rain happened]
    do: set closed
    tell: {all: "On the dam, Assessor Pell uncaps her pen."}
  ring the bell:
    name: Ring the bell with Tom (this ends the story)
    when: [you are in belfry, boatman is here, ready is set]
    tell: {all: "{actor} takes hold of the rope, below two old hands, and pulls."}

beats:
  opening:
    tell: The mud ticks as it dries. To the west, above the moor, there is a cloud the size of a thumb.
  vestry opened:
    when: someone is in vestry
    tell: A long groan of hinges carries across the valley. The vestry is open.
  first truth:
    when: truths is at least 1
    wait: 3s
    tell: Sound carries in an empty valley. Something has been said aloud, and the air is easier for it.
  last truth:
    when: truths is at least 3
    wait: 3s
    tell: That makes three. Wherever he is, the boatman has stopped pretending not to listen.
  thunder:
    wait: 5m
    tell: Thunder, a long way off, like furniture being moved in another house.
  rain:
    wait: 10m
    tell: The first drops hit the dust and lie there, whole. Then it rains as if making up the summer's arrears.
  runnels:
    after: rain
    wait: 5m
    tell: Every gutter in Harrow has remembered its job. There is an inch of water in Candle Street, and it is moving.
  last warning:
    after: runnels
    wait: 5m
    tell: The siren on the dam winds up. Five minutes. Assessor Pell will close her file with whatever she is holding.
  flood:
    after: last warning
    wait: 5m
    do: set closed
    tell: The river comes round the shoulder of the moor, brown and shoulder high. Everyone runs for the dam.

endings:
  I call the living:
    when: ring the bell happened
    text: >
      The first stroke shakes thirty years of dust from the louvres. On the dam, Assessor Pell listens until the end.
      Her form has a box for the cause of a death, and none for its cancellation; she writes "See bell", and leaves the
      file out in the rain. Four people cross the filling valley in a boat built for two. The engineer bails, the
      constable rows, and the Ashers argue about a postcard. Nobody has killed anybody. It will take some getting used to.
  The Board is repaid:
    when: [closed is set, pell has note]
    text: >
      "No death," writes Pell, "and therefore no compensation." It takes the Board six years to recover the money, and
      New Harrow its clinic to pay it. Ines Calder and Corin Vale learn from a newspaper that they are innocent. Maud
      Asher serves fourteen months, and in the last of them gets a postcard with no message, only a picture of a bell.
  Half an hour each:
    when: [closed is set, pell has gate log, pell has charge book]
    text: >
      Pell lays the two books side by side. Had the gates shut at six, the constable would have come in time; had the
      door been open, the gates would not have mattered. She finds them equally to blame. They take to meeting on
      Thursdays, the only two people who understand. Maud Asher sees them through the tea-shop window, and each week
      very nearly goes in.
  The engineer's hour:
    when: [closed is set, pell has gate log]
    text: >
      "Cause: premature closure." They take Ines Calder's name off eleven dams. She does not appeal; she is said to look
      ten years younger. Each Christmas she gets two unsigned cards, in different hands, and both say only "It was not
      just you".
  The constable's key:
    when: [closed is set, pell has charge book]
    text: >
      "Cause: unlawful confinement." Corin Vale pleads guilty before the charge has been read out. At the back of the
      court an engineer looks at her watch, and a sister at the floor. An old man in oilskins gets as far as the steps,
      stands there for an hour, and goes away.
  What the water keeps:
    when: [closed is set, gate log is destroyed or charge book is destroyed or note is destroyed]
    text: >
      Pell shakes the rain from an empty folder. "Misadventure," she says, looking at the sluice. By Sunday there is a
      lake again, and a very pretty one. Three people have got away with it. Each goes home, shuts the door, and waits to
      feel the benefit.
  Misadventure:
    when: closed is set
    text: >
      Pell writes the word that she could have written in her office. The water climbs Candle Street, trying each door,
      and tucks everything in where it was. The next drought is expected in thirty years. Last off the mud is the
      boatman, who rows once round the belfry before he goes.
