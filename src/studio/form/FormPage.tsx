import { FileWarning } from "lucide-react";
import type { ReactNode } from "react";
import type { FormField } from "../../engine/schema/form.ts";
import { Muted, Page, Toolbar } from "../ui/Layout.tsx";
import { Badge, EmptyState } from "../ui/Status.tsx";
import { useLastGood } from "../views/last-good.ts";
import type { FormHandlers } from "./form-context.ts";
import { SchemaForm } from "./SchemaForm.tsx";

/** A view that is one form. While the text is broken there is no `form`, and the last one stays, locked. */
export function FormPage({ form, note, ...handlers }: FormHandlers & { form?: FormField; note: string }): ReactNode {
  const shown = useLastGood(form);
  if (!shown) {
    return (
      <EmptyState icon={FileWarning} title="The text cannot be read">
        Mend the error that Problems lists, and the form will appear.
      </EmptyState>
    );
  }
  return (
    <>
      <Page>
        <SchemaForm form={shown} disabled={!form} {...handlers} />
      </Page>
      <Toolbar>{form ? <Muted>{note}</Muted> : <Badge tone="warning">Out of date: the text has errors</Badge>}</Toolbar>
    </>
  );
}
