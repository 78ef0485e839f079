import type { ReactElement } from "react";
import { DialogButton } from "../ui/dialog.tsx";
import { Field } from "../ui/fields.tsx";
import { Form } from "../ui/form.tsx";

export function NameButton({
  label,
  name = "",
  save,
}: {
  label: string;
  name?: string;
  save: (name: string) => Promise<unknown>;
}): ReactElement {
  return (
    <DialogButton label={label}>
      {(close) => (
        <Form
          submit="Save"
          saved={{ name }}
          onSubmit={async (values) => {
            if (values.wasEdited("name")) await save(values.text("name"));
            close();
          }}
          onCancel={close}
        >
          <Field name="name" label="Name" required />
        </Form>
      )}
    </DialogButton>
  );
}
