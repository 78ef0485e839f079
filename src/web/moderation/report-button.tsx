import type { ReactElement } from "react";
import { useViewer } from "../app/viewer.tsx";
import { useMutate } from "../client/use-mutate.ts";
import { FileReport } from "../generated/operations.ts";
import { TextArea } from "../ui/fields.tsx";
import { FormButton } from "../ui/form-button.tsx";
import { Values } from "../ui/form-values.ts";
import { toast } from "../ui/toast.tsx";

interface Props {
  nodeId: string;
  what: string;
  /** No one is offered to report their own. */
  author?: { id: string } | null | undefined;
}

export function ReportButton({ nodeId, what, author }: Props): ReactElement | null {
  const mutate = useMutate({ refreshes: false });
  if (useViewer().id === author?.id) return null;

  async function send(values: Values): Promise<void> {
    await mutate(FileReport, { nodeId, reason: values.text("reason") });
    toast("The admins have your report.");
  }

  return (
    <FormButton label="Report" title={`Report this ${what}`} submit="Send to the admins" onSubmit={send}>
      <TextArea
        name="reason"
        label="What is wrong?"
        required
        hint="The admins get its words and picture as they are now. Whoever you report is never told that it was you."
      />
    </FormButton>
  );
}
