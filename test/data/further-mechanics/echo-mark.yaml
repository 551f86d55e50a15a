# After 3 s, repeats a share of the damage that the caster dealt to the marked target.
abilities:
  - id: echoMark
    triggers: [{ tag: Cast.Mark }]
    values: { share: 'rank(0.25, 0.4, 0.55)' }
    machine:
      context: { victim: =event.target, dealt: 0 }
      entry: commit
      invoke: { src: waitAttributeChange, input: { asc: =context.victim, attribute: health, repeat: true } }
      on:
        attribute.changed:
          guard: =event.source == source && event.to < event.from
          actions: { type: assign, params: { dealt: =context.dealt + event.from - event.to } }
      after:
        3000:
          actions:
            - {
                type: applyEffect,
                params: { effect: damage, to: =context.victim, setByCaller: { amount: =values.share * context.dealt } },
              }
            - end
