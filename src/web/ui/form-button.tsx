import type { ReactElement, ReactNode } from "react";
import { DialogButton, type Tone } from "./dialog.tsx";
import type { Values } from "./form-values.ts";
import { Form } from "./form.tsx";

export interface FormButtonProps {
  label: string;
  title?: string;
  submit?: string;
  /** This is the tone of the button that submits. */
  tone?: Tone;
  onSubmit: (values: Values) => Promise<unknown>;
  children?: ReactNode;
}

/** Opens a form in a dialog, which closes after a success. */
export function FormButton({ label, title, submit = label, tone, onSubmit, children }: FormButtonProps): ReactElement {
  return (
    <DialogButton label={label} title={title}>
      {(close) => (
        <Form submit={submit} tone={tone} onSubmit={(values) => onSubmit(values).then(close)} onCancel={close}>
          {children}
        </Form>
      )}
    </DialogButton>
  );
}
