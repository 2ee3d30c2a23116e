# The engine's words in Spanish. A language model translated them, and no native speaker has checked them.
messages:
  # How a name is inflected, unless it has "forms" of its own. Only a leading article changes.
  form.to: "{article, select, el {al {rest}} other {a {name}}}"

  # Narration, for whoever acts.
  you.take: Tomas {item}.
  you.drop: Dejas {item}.
  you.give: Le das {item} {person_to}.
  you.receive: "{person} te {person_number, select, plural {dan} other {da}} {item}."
  you.have: Ahora tienes {item}.
  you.ask: Le preguntas {person_to} por «{topic}».
  you.done: "{action}: hecho."
  you.see_nothing: Examinas {item} sin notar nada especial.
  you.barred: El paso hacia {place} está cerrado.
  you.no_way: No puedes llegar allí desde aquí.
  you.miss_item: Tiendes la mano hacia {item} demasiado tarde.
  you.miss_person: "{person} se {person_number, select, plural {han} other {ha}} ido."
  you.miss_gift: "{person} ya no {person_number, select, plural {tienen} other {tiene}} {item}."
  you.miss_moment: El momento ha pasado.

  # Narration, for the others and for the download.
  other.take: "{actor} {actor_number, select, plural {toman} other {toma}} {item}."
  other.drop: "{actor} {actor_number, select, plural {dejan} other {deja}} {item}."
  other.give: "{actor} le {actor_number, select, plural {dan} other {da}} {item} {person_to}."
  other.have: Ahora {actor} {actor_number, select, plural {tienen} other {tiene}} {item}.
  other.look: "{actor} {actor_number, select, plural {examinan} other {examina}} {item}."
  other.ask: "{actor} le {actor_number, select, plural {preguntan} other {pregunta}} {person_to} por «{topic}»."
  other.go: "{actor} se {actor_number, select, plural {van} other {va}} {place_to}."
  other.arrive: "{actor_number, select, plural {Llegan} other {Llega}} {actor}."
  other.arrive_from: "{actor} {actor_number, select, plural {llegan} other {llega}} desde {place}."
  other.leave: "{actor} se {actor_number, select, plural {escabullen} other {escabulle}}."

  # Buttons in a scene.
  choice.look: Examinar
  choice.take: Tomar
  choice.drop: Dejar
  choice.give: Dar {person_to}
  choice.ask: Preguntar por {topic}
  choice.ask_for: Pedir {item}
  choice.go: Ir {place_to}
  choice.go_barred: Ir {place_to} (cerrado)
  scene.talk: Habla con {names}
  map.leads: lleva hacia {names}
  map.dead_end: sin salida
  map.unvisited: aún por descubrir

  # Roles.
  role.yours: Eres {actor}
  role.release: Dejar que otra persona sea {actor}
  role.count: "{taken, plural, one {# papel ocupado} other {# papeles ocupados}} de {roles}."

  # Why a click or a line of chat was refused.
  refusal.no_such_role: Ese papel no existe.
  refusal.over: La historia ha terminado.
  refusal.has_role: Ya tienes un papel.
  refusal.taken: Otra persona acaba de elegir {person_to}.
  refusal.not_yours: Ese papel no es para ti.
  refusal.not_away: Solo quien organiza puede liberar un papel, y solo si su jugador está ausente.
  refusal.offstage: No estás en escena.
  refusal.not_now: Ahora no puedes hacer eso.
  refusal.empty: Escribe algo que decir.
  refusal.too_fast: Hablas demasiado rápido. Toma aire.

  # The download.
  book.cast: Con {names}.
  book.ending: "Fin: {ending}"

  # The page.
  page.connecting: Conectando…
  page.reconnecting: Se ha perdido la conexión. Reintentando…
  page.unreachable: No se puede acceder a la historia. Esta página lo sigue intentando. Si tarda, avisa a quien la aloja.
  page.missing: Esta partida no existe. Puede que el enlace esté incompleto o que se haya borrado.
  page.start: Empezar una partida nueva
  page.restarted: "La historia se ha reiniciado: esta es una partida nueva."
  page.full: Esta partida está completa.
  page.sign_in: Tienes que iniciar sesión para jugar esta historia.
  page.other_tab: Ahora estás jugando en otra pestaña.
  page.banned: Por ahora no se te permite jugar.
  page.closed: Tu conexión con esta partida ha terminado.
  page.reload: Reintentar
  page.failed: No ha funcionado. Inténtalo de nuevo.
  page.connected: Conexión activa
  page.invite: Invitar
  page.invitation: Envía este enlace a los demás
  page.copied: Enlace copiado.
  page.another_role: Jugar otro papel en una pestaña nueva
  page.choose: Elige tu papel
  page.free: Libre
  page.free_with_agent: Libre. Si nadie lo elige, lo interpreta el programa
  page.taken: Ocupado
  page.away: Reservado para alguien ausente
  page.claiming: Tuyo en un momento…
  page.all_taken: Todos los papeles están ocupados. Quédate y podrás leer la historia cuando termine.
  page.given_up: Tu papel ha quedado libre. Como conoces su secreto, no puedes elegir otro.
  page.give_up: Renunciar a este papel
  page.give_up_warning: Cualquiera con el enlace podrá elegirlo y leer su secreto. Tú no podrás elegir otro.
  page.give_up_confirm: Sí, renunciar
  page.only_you: Solo tú lo sabes
  page.secret: Tu secreto
  page.begun: La historia ha comenzado.
  page.not_begun: La historia comienza cuando alguien entra en escena.
  page.enter: Entrar en la historia
  page.story: La historia hasta ahora
  page.narration: Narración
  page.speech: Di algo a los presentes
  page.alone: No hay nadie que escuche
  page.say: Decir
  page.exits: Ir a
  page.barred: cerrado
  page.actions: Acciones
  page.company: Contigo
  page.player: jugador
  page.things: Aquí
  page.inventory: Llevas
  page.map: Mapa
  page.end: Fin
  page.download: Descargar la historia
  page.again: Volver a jugar
  page.author: Mapa del autor
