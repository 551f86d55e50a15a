# An ally takes 20% of each hit, until it is more than 10 units away or gone.
effects:
  - id: bonded
    duration: infinite
    modifiers: [{ attribute: sharedShare, op: add, magnitude: 0.2 }]
abilities:
  - id: bond
    triggers: [{ tag: Cast.Bond }]
    machine:
      context: { ally: =event.target }
      entry: commit
      invoke:
        - { src: hold, input: { effect: bonded } }
        - { src: waitGameplayEvent, input: { tag: Hit.Taken, repeat: true } }
        - { src: repeat, input: { interval: 100 } }
      on:
        event.received:
          actions:
            type: applyEffect
            params:
              {
                effect: wound,
                to: =context.ally,
                source: =event.instigator,
                setByCaller: { amount: =event.magnitude * source.sharedShare },
              }
        repeat.performed:
          guard: '=!exists(context.ally) || distance(source, context.ally) > 10'
          actions: end
