# Goes back to the health and the place of 3 s ago. Each sample comes back as a delayed event.
abilities:
  - id: rewind
    activationPolicy: onSpawn
    machine:
      context: { health: =source.health, place: =positionOf(source) }
      invoke:
        - { src: repeat, input: { interval: 100 } }
        - { src: waitGameplayEvent, input: { tag: Cast.Rewind, repeat: true } }
      on:
        repeat.performed:
          actions:
            type: raise
            params: { delay: 3000, event: { type: aged, health: =source.health, place: =positionOf(source) } }
        aged:
          actions: { type: assign, params: { health: =event.health, place: =event.place } }
        event.received:
          actions:
            - { type: setBaseAttribute, params: { attribute: health, value: =context.health } }
            - { type: setPosition, params: { position: =context.place } }
