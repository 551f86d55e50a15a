# Two small kits. Every cast takes about a second, and every hit is rolled between half and one and a half times its damage.
attributes:
  stats: { health: { base: 1000, min: 0 }, mana: { base: 100, min: 0 } }

effects:
  - id: hit
    modifiers: [{ attribute: health, op: add, magnitude: -caller.amount }]
  - id: bleeding
    duration: 4000
    period: 1000
    modifiers: [{ attribute: health, op: add, magnitude: -15 }]

abilities:
  - id: bolt
    values: { damage: 80 }
    <<: &cast
      activationOwnedTags: [State.Casting]
      activationBlockedTags: [State.Casting]
      machine:
        initial: casting
        states:
          casting:
            entry: [commit, { type: raise, params: { event: { type: ready }, delay: =900 + 200 * random() } }]
            on: { ready: aiming }
          aiming:
            invoke:
              src: waitTargetData
              input: { targeter: { type: unitTarget, range: 10, filter: { relation: enemy } } }
            on:
              target.cancelled: { actions: cancel }
              target.valid:
                actions:
                  - type: applyEffect
                    params: { effect: hit, to: =event.data, setByCaller: { amount: =values.damage * (0.5 + random()) } }
                  - end
  - id: meteor
    values: { damage: 'rank(150, 200)' }
    cost: { mana: 50 }
    cooldown: 4000
    <<: *cast
  - id: smash
    values: { damage: 80 }
    <<: *cast
  - id: rend
    cooldown: 6000
    machine:
      invoke:
        src: waitTargetData
        input: { targeter: { type: unitTarget, range: 3, filter: { relation: enemy } } }
      on:
        target.cancelled: { actions: cancel }
        target.valid: { actions: [commit, { type: applyEffect, params: { effect: bleeding, to: =event.data } }, end] }
