/**
 * A class that implements this does not compile if it has a field that `Shape` lacks. `Shape` is the row behind
 * an object type, or the zod schema that takes an input. Such a field would always read null, or go unhandled.
 */
export type OnlyFieldsOf<Shape, Class> = {
  [Name in keyof Class]: Name extends keyof Shape
    ? Shape[Name] | null
    : "Add this field to the Prisma model or zod schema too";
};
