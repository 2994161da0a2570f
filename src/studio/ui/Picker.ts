import { lazy } from "./lazy.tsx";

export const Picker = lazy(() => import("./PickerDialog.tsx"));
