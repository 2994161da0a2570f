import type { ReactNode } from "react";
import type { ViewProps } from "../views/view.ts";
import { Catalog } from "./Catalog.tsx";

export default function CatalogView({ subject }: ViewProps): ReactNode {
  return <Catalog repository={subject.document!.path} />;
}
