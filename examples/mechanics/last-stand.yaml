# Borrowed health. Only the maximum is raised: with `onMaxChange: keepMissing` in common.yaml, health goes up and down
# by as much, but never down to 0.
effects:
  - id: standingFirm
    duration: caller.duration
    modifiers: [{ attribute: maxHealth, op: multiplyAdditive, magnitude: 1 + caller.percent / 100 }]

abilities:
  - id: lastStand
    meta: { name: Last Stand, description: 'Gain {percent}% of your maximum health for {seconds} s.' }
    tags: [Ability.Spell]
    values: { percent: 30, seconds: 10 }
    cooldown: 180000
    activate:
      - commit
      - type: applyEffect
        params: { effect: standingFirm, setByCaller: { percent: =values.percent, duration: =1000 * values.seconds } }
