/** What the rule files put in the `meta` of an ability or an effect. */
export const metaOf = ({ meta }: { meta?: unknown }) => (meta ?? {}) as { name?: string; prompt?: string };
