import type { ReactElement } from "react";
import { Field } from "../ui/fields.tsx";

/** `pointsIn` reads it. */
export function PointsField(field: { hint: string; required?: boolean; defaultValue?: string }): ReactElement {
  return <Field name="placePoints" label="Points by place" pattern="[\s,;]*(\d+(\.\d+)?([\s,;]+|$))*" {...field} />;
}
