# The engine's words in German. A language model translated them, and no native speaker has checked them.
messages:
  # How a name is inflected, unless it has "forms" of its own. Only a leading article changes.
  form.accusative: "{article, select, der {den {rest}} ein {{gender, select, masculine {einen} other {ein}} {rest}} other {{name}}}"
  form.dative: "{article, select, der {dem {rest}} das {dem {rest}} die {{number, select, plural {den} other {der}} {rest}} ein {einem {rest}} eine {einer {rest}} other {{name}}}"
  form.to: "{article, select, der {zum {rest}} das {zum {rest}} die {{number, select, plural {zu den} other {zur}} {rest}} other {Richtung {name}}}"
  form.from: "{article, select, der {vom {rest}} das {vom {rest}} die {{number, select, plural {von den} other {von der}} {rest}} other {aus Richtung {name}}}"

  # Narration, for whoever acts.
  you.take: Du nimmst {item_accusative}.
  you.drop: Du legst {item_accusative} ab.
  you.give: Du gibst {person_dative} {item_accusative}.
  you.receive: "{person} {person_number, select, plural {geben} other {gibt}} dir {item_accusative}."
  you.have: Du hast jetzt {item_accusative}.
  you.ask: Du fragst {person_accusative} zum Thema „{topic}“.
  you.done: "{action}: erledigt."
  you.see_nothing: Du betrachtest {item_accusative}, aber dir fällt nichts auf.
  you.barred: Der Weg {place_to} ist versperrt.
  you.no_way: Von hier kommst du nicht dorthin.
  you.miss_item: Du greifst zu spät nach {item_dative}.
  you.miss_person: "{person} {person_number, select, plural {sind} other {ist}} fort."
  you.miss_gift: "{person} {person_number, select, plural {haben} other {hat}} {item_accusative} nicht mehr."
  you.miss_moment: Der Augenblick ist vorbei.

  # Narration, for the others and for the download.
  other.take: "{actor} {actor_number, select, plural {nehmen} other {nimmt}} {item_accusative}."
  other.drop: "{actor} {actor_number, select, plural {legen} other {legt}} {item_accusative} ab."
  other.give: "{actor} {actor_number, select, plural {geben} other {gibt}} {person_dative} {item_accusative}."
  other.have: "{actor} {actor_number, select, plural {haben} other {hat}} jetzt {item_accusative}."
  other.look: "{actor} {actor_number, select, plural {betrachten} other {betrachtet}} {item_accusative}."
  other.ask: "{actor} {actor_number, select, plural {fragen} other {fragt}} {person_accusative} zum Thema „{topic}“."
  other.go: "{actor} {actor_number, select, plural {gehen} other {geht}} {place_to}."
  other.arrive: "{actor} {actor_number, select, plural {kommen} other {kommt}}."
  other.arrive_from: "{actor} {actor_number, select, plural {kommen} other {kommt}} {place_from}."
  other.leave: "{actor} {actor_number, select, plural {stehlen} other {stiehlt}} sich davon."

  # Buttons in a scene.
  choice.look: Ansehen
  choice.take: Nehmen
  choice.drop: Ablegen
  choice.give: "{person_dative} geben"
  choice.ask: "Fragen: {topic}"
  choice.ask_for: Um {item_accusative} bitten
  choice.go: "{place_to} gehen"
  choice.go_barred: "{place_to} gehen (versperrt)"
  scene.talk: "Es hören zu: {names}"
  map.leads: "Wege: {names}"
  map.dead_end: ohne Ausgang
  map.unvisited: noch nicht besucht

  # Roles.
  role.yours: Du bist {actor}
  role.release: "{actor_accusative} für andere freigeben"
  role.count: "{taken} von {roles, plural, one {# Rolle} other {# Rollen}} besetzt."

  # Why a click or a line of chat was refused.
  refusal.no_such_role: Diese Rolle gibt es nicht.
  refusal.over: Die Geschichte ist zu Ende.
  refusal.has_role: Du hast schon eine Rolle.
  refusal.taken: Jemand hat gerade {person_accusative} gewählt.
  refusal.not_yours: Diese Rolle wartet nicht auf dich.
  refusal.not_away: Nur der Gastgeber kann eine Rolle freigeben, und nur bei Abwesenheit.
  refusal.offstage: Du bist nicht auf der Bühne.
  refusal.not_now: Das geht jetzt nicht.
  refusal.empty: Schreib, was du sagen willst.
  refusal.too_fast: Du sprichst zu schnell. Hol erst einmal Luft.

  # The download.
  book.cast: "Es spielen: {names}."
  book.ending: "Ende: {ending}"

  # The page.
  page.connecting: Verbinde…
  page.reconnecting: Die Verbindung ist weg. Neuer Versuch…
  page.unreachable: Die Geschichte ist nicht erreichbar. Diese Seite versucht es weiter. Wenn das dauert, frag beim Betreiber nach.
  page.missing: Diese Aufführung gibt es nicht. Vielleicht ist der Link unvollständig, oder sie wurde gelöscht.
  page.start: Neue Aufführung beginnen
  page.restarted: Die Geschichte wurde neu gestartet. Dies ist eine neue Aufführung.
  page.full: Diese Aufführung ist voll.
  page.sign_in: Du musst dich anmelden, um diese Geschichte zu spielen.
  page.other_tab: Du spielst jetzt in einem anderen Fenster.
  page.banned: Du bist zurzeit vom Spiel ausgeschlossen.
  page.closed: Du bist nicht mehr mit dieser Aufführung verbunden.
  page.reload: Noch einmal versuchen
  page.failed: Das hat nicht geklappt. Versuch es noch einmal.
  page.connected: Verbunden
  page.invite: Einladen
  page.invitation: Schick diesen Link an die anderen
  page.copied: Der Link ist kopiert.
  page.another_role: Eine weitere Rolle in neuem Fenster spielen
  page.choose: Wähle deine Rolle
  page.free: Frei
  page.free_with_agent: Frei. Wenn niemand sie wählt, spielt das Programm diese Rolle
  page.taken: Besetzt
  page.away: Für jemanden reserviert, der gerade fehlt
  page.claiming: Gleich gehört sie dir…
  page.all_taken: Alle Rollen sind besetzt. Bleib, dann kannst du die Geschichte am Ende lesen.
  page.given_up: Deine Rolle wurde freigegeben. Du kennst ihr Geheimnis und kannst deshalb keine andere wählen.
  page.give_up: Diese Rolle aufgeben
  page.give_up_warning: Wer den Link hat, kann sie dann übernehmen und ihr Geheimnis lesen. Du kannst keine andere wählen.
  page.give_up_confirm: Ja, aufgeben
  page.only_you: Das weißt nur du
  page.secret: Dein Geheimnis
  page.begun: Die Geschichte hat begonnen.
  page.not_begun: Die Geschichte beginnt, sobald jemand die Bühne betritt.
  page.enter: Die Geschichte betreten
  page.story: Was bisher geschah
  page.narration: Erzählung
  page.speech: Sag etwas zu den Anwesenden
  page.alone: Niemand ist hier, der zuhört
  page.say: Sagen
  page.exits: Wege
  page.barred: versperrt
  page.actions: Tun
  page.company: Bei dir
  page.player: Mitspieler
  page.things: Hier
  page.inventory: Du trägst
  page.map: Karte
  page.end: Ende
  page.download: Geschichte herunterladen
  page.again: Noch einmal spielen
  page.author: Übersicht
