import { useApolloClient } from "@apollo/client/react";
import type { ReactElement } from "react";
import { Failure, failureOf } from "../client/failure.ts";
import { fetchRoute } from "../client/fetch-route.ts";
import { readBytes } from "../client/read-file.ts";
import { refresh } from "../client/refresh.ts";
import { useMutate } from "../client/use-mutate.ts";
import { RemovePicture } from "../generated/operations.ts";
import { Action } from "../ui/action.tsx";
import { DialogButton } from "../ui/dialog.tsx";
import { Field } from "../ui/fields.tsx";
import type { Values } from "../ui/form-values.ts";
import { Form } from "../ui/form.tsx";

/** The server has the same limit, but would refuse a file only while it is still being sent. */
const MAX_MEBIBYTES = 15;

export function PictureButton({
  nodeId,
  hasPicture,
  what = "picture",
}: {
  nodeId: string;
  hasPicture: boolean;
  what?: string;
}): ReactElement {
  const client = useApolloClient();
  const mutate = useMutate();
  async function upload(values: Values): Promise<void> {
    const file = values.file("picture");
    if (file.size > MAX_MEBIBYTES * 2 ** 20)
      throw new Failure(`It has more than ${MAX_MEBIBYTES} MiB. Make it smaller.`, "picture");
    const body = await readBytes(file, "picture");
    await fetchRoute(`/pictures/${nodeId}`, { method: "PUT", body }).catch((error: unknown) => {
      throw new Failure(failureOf(error).message, "picture");
    });
    await refresh(client);
  }
  return (
    <DialogButton label={hasPicture ? `Change ${what}` : `Add a ${what}`} title="Picture">
      {(close) => (
        <Form submit="Upload" onSubmit={(values) => upload(values).then(close)} onCancel={close}>
          <Field
            name="picture"
            label="Picture"
            type="file"
            accept="image/jpeg,image/png,image/webp"
            required
            hint="JPEG, PNG or WebP. Where and when it was taken is not kept."
          />
          {hasPicture && (
            <div className="actions">
              <Action run={() => mutate(RemovePicture, { nodeId }).then(close)}>Remove the picture</Action>
            </div>
          )}
        </Form>
      )}
    </DialogButton>
  );
}
