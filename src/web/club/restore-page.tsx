import { useApolloClient } from "@apollo/client/react";
import type { ReactElement } from "react";
import { Navigate, useNavigate } from "react-router";
import { Failure, failureOf } from "../client/failure.ts";
import { fetchRoute } from "../client/fetch-route.ts";
import { refresh } from "../client/refresh.ts";
import { useAbout } from "../client/use-about.ts";
import { Field } from "../ui/fields.tsx";
import { Values } from "../ui/form-values.ts";
import { Form } from "../ui/form.tsx";
import { Page } from "../ui/page.tsx";
import { toast } from "../ui/toast.tsx";

export function RestorePage(): ReactElement {
  const about = useAbout();
  const client = useApolloClient();
  const navigate = useNavigate();

  async function restore(values: Values): Promise<void> {
    const headers = { "setup-code": encodeURIComponent(values.text("code").trim()) };
    await fetchRoute("/restore", { method: "POST", headers, body: values.file("backup") }).catch((error: unknown) => {
      const failure = failureOf(error);
      throw failure.field ? failure : new Failure(failure.message, "backup");
    });
    await navigate("/login", { replace: true });
    await refresh(client);
    toast("The club is restored. Log in as before.");
  }

  if (about && !about.isNew) return <Navigate to="/" replace />;
  return (
    <Page title="Restore a backup" lead="It brings back a whole club, with its accounts, settings and pictures.">
      <div className="card narrow">
        <Form submit="Restore" onSubmit={restore}>
          <Field
            name="backup"
            label="Backup"
            type="file"
            required
            hint="Its name ends in .jsonl.gz. A damaged file changes nothing."
          />
          {about?.signUpNeedsCode && (
            <Field
              name="code"
              label="Setup code"
              autoCapitalize="none"
              required
              hint="The server printed it when it started."
            />
          )}
        </Form>
      </div>
    </Page>
  );
}
