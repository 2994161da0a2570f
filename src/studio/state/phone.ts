import { create } from "zustand";

const narrow = matchMedia("(width < 760px)");

/** Whether the screen has room for only one pane at a time. */
export const usePhone = create(() => narrow.matches);

narrow.addEventListener("change", () => usePhone.setState(narrow.matches, true));
