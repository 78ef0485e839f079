/** Applies decorators as `@` would, since the tests are not compiled with TypeScript's. */
export function decorate(target, members, ...onClass) {
  for (const [name, decorators] of Object.entries(members))
    for (const decorator of decorators)
      decorator(target.prototype, name, Object.getOwnPropertyDescriptor(target.prototype, name));
  for (const decorator of onClass) decorator(target);
  return target;
}

export const onFirstParameter = (decorator) => (prototype, name) => decorator(prototype, name, 0);
