# For a moment, every projectile that would hit turns round and belongs to the one who deflected it.
effects:
  - id: deflecting
    duration: caller.duration
    grantedTags: [State.Deflecting]
    grantedAbilities: [{ ability: sendBack }]
    replication: all

abilities:
  - id: deflect
    meta: { name: Deflect, description: 'Sends projectiles back for {seconds} s.' }
    tags: [Ability.Spell]
    values: { seconds: 2 }
    cooldown: 8000
    activate:
      - commit
      - { type: applyEffect, params: { effect: deflecting, setByCaller: { duration: =1000 * values.seconds } } }
  - id: sendBack
    triggers: [{ tag: Projectile.Incoming }]
    netExecution: serverOnly
    netSecurity: serverOnly
    activate:
      # Between two who deflect it breaks. If it touched both, it would turn for ever in no time.
      if: hasTag(event.instigator, 'State.Deflecting')
      then: { type: removeProjectile, params: { id: =event.data.id } }
      else: { type: redirectProjectile, params: { id: =event.data.id, to: =event.instigator, source: =source } }
