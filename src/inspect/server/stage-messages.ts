import * as v from 'valibot';

const coordinate = v.pipe(v.number(), v.finite());

export const stageControl = v.object({
  type: v.picklist(['move', 'aim']),
  asc: v.string(),
  to: v.object({ x: coordinate, y: coordinate }),
});
