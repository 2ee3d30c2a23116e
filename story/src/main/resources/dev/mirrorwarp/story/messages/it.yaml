# The engine's words in Italian. A language model translated them, and no native speaker has checked them.
messages:
  # How a name is inflected, unless it has "forms" of its own. Only a leading article changes.
  form.to: "{article, select, il {al {rest}} lo {allo {rest}} la {alla {rest}} l {all’{rest}} i {ai {rest}} gli {agli {rest}} le {alle {rest}} other {a {name}}}"
  form.from: "{article, select, il {dal {rest}} lo {dallo {rest}} la {dalla {rest}} l {dall’{rest}} i {dai {rest}} gli {dagli {rest}} le {dalle {rest}} other {da {name}}}"

  # Narration, for whoever acts.
  you.take: Prendi {item}.
  you.drop: Posi {item}.
  you.give: Dai {item} {person_to}.
  you.receive: "{person} ti {person_number, select, plural {danno} other {dà}} {item}."
  you.have: Ora hai {item}.
  you.ask: "Fai una domanda {person_to}: «{topic}»."
  you.done: "{action}: fatto."
  you.see_nothing: Osservi {item} senza notare nulla.
  you.barred: La via verso {place} è sbarrata.
  you.no_way: Da qui non ci puoi arrivare.
  you.miss_item: Allunghi la mano verso {item}, ma è tardi.
  you.miss_person: "{person} non {person_number, select, plural {ci sono} other {c’è}} più."
  you.miss_gift: "{person} non {person_number, select, plural {hanno} other {ha}} più {item}."
  you.miss_moment: Il momento è passato.

  # Narration, for the others and for the download.
  other.take: "{actor} {actor_number, select, plural {prendono} other {prende}} {item}."
  other.drop: "{actor} {actor_number, select, plural {posano} other {posa}} {item}."
  other.give: "{actor} {actor_number, select, plural {danno} other {dà}} {item} {person_to}."
  other.have: Ora {actor} {actor_number, select, plural {hanno} other {ha}} {item}.
  other.look: "{actor} {actor_number, select, plural {osservano} other {osserva}} {item}."
  other.ask: "{actor} {actor_number, select, plural {fanno} other {fa}} una domanda {person_to}: «{topic}»."
  other.go: "{actor} {actor_number, select, plural {vanno} other {va}} verso {place}."
  other.arrive: "{actor_number, select, plural {Arrivano} other {Arriva}} {actor}."
  other.arrive_from: "{actor} {actor_number, select, plural {arrivano} other {arriva}} {place_from}."
  other.leave: "{actor} {actor_number, select, plural {si dileguano} other {si dilegua}}."

  # Buttons in a scene.
  choice.look: Osserva
  choice.take: Prendi
  choice.drop: Posa
  choice.give: Dai {person_to}
  choice.ask: "Chiedi: {topic}"
  choice.ask_for: Fatti ridare {item}
  choice.go: Vai verso {place}
  choice.go_barred: Vai verso {place} (sbarrato)
  scene.talk: Parla con {names}
  map.leads: porta verso {names}
  map.dead_end: senza uscita
  map.unvisited: ancora da scoprire

  # Roles.
  role.yours: Sei {actor}
  role.release: Lascia che un altro interpreti {actor}
  role.count: "{taken, plural, one {# ruolo assegnato} other {# ruoli assegnati}} su {roles}."

  # Why a click or a line of chat was refused.
  refusal.no_such_role: Questo ruolo non esiste.
  refusal.over: La storia è finita.
  refusal.has_role: Hai già un ruolo.
  refusal.taken: Qualcuno ha appena scelto {person}.
  refusal.not_yours: Questo ruolo non è riservato a te.
  refusal.not_away: Solo chi ospita può liberare un ruolo, e solo se il suo giocatore è assente.
  refusal.offstage: Non sei in scena.
  refusal.not_now: Adesso non puoi farlo.
  refusal.empty: Scrivi qualcosa da dire.
  refusal.too_fast: Parli troppo in fretta. Prendi fiato.

  # The download.
  book.cast: Con {names}.
  book.ending: "Fine: {ending}"

  # The page.
  page.connecting: Connessione…
  page.reconnecting: Connessione persa. Nuovo tentativo…
  page.unreachable: La storia non è raggiungibile. Questa pagina continua a provare. Se dura a lungo, avvisa chi la ospita.
  page.missing: Questa partita non esiste. Forse il collegamento è incompleto, oppure è stata cancellata.
  page.start: Inizia una nuova partita
  page.restarted: "La storia è stata riavviata: questa è una nuova partita."
  page.full: Questa partita è al completo.
  page.sign_in: Devi accedere per giocare questa storia.
  page.other_tab: Ora stai giocando in un’altra scheda.
  page.banned: Per ora non ti è permesso giocare.
  page.closed: La tua connessione a questa partita è terminata.
  page.reload: Riprova
  page.failed: Non è andato a buon fine. Riprova.
  page.connected: Connessione attiva
  page.invite: Invita
  page.invitation: Manda questo collegamento agli altri
  page.copied: Collegamento copiato.
  page.another_role: Gioca un altro ruolo in una nuova scheda
  page.choose: Scegli il tuo ruolo
  page.free: Libero
  page.free_with_agent: Libero. Se nessuno lo sceglie, lo interpreta il programma
  page.taken: Occupato
  page.away: Riservato a chi è assente
  page.claiming: Tuo tra un attimo…
  page.all_taken: Tutti i ruoli sono occupati. Resta, e alla fine potrai leggere la storia.
  page.given_up: Il tuo ruolo è stato liberato. Ne conosci il segreto, quindi non puoi prenderne un altro.
  page.give_up: Rinuncia a questo ruolo
  page.give_up_warning: Chiunque abbia il collegamento potrà prenderlo e leggerne il segreto. Tu non potrai prenderne un altro.
  page.give_up_confirm: Sì, rinuncio
  page.only_you: Lo sai solo tu
  page.secret: Il tuo segreto
  page.begun: La storia è cominciata.
  page.not_begun: La storia comincia quando qualcuno entra in scena.
  page.enter: Entra nella storia
  page.story: La storia finora
  page.narration: Narrazione
  page.speech: Di’ qualcosa ai presenti
  page.alone: Non c’è nessuno ad ascoltare
  page.say: Di’
  page.exits: Vai verso
  page.barred: sbarrato
  page.actions: Azioni
  page.company: Con te
  page.player: giocatore
  page.things: Qui
  page.inventory: Hai con te
  page.map: Mappa
  page.end: Fine
  page.download: Scarica la storia
  page.again: Gioca ancora
  page.author: Mappa dell’autore
