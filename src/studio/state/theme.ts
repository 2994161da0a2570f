import { create } from "zustand";
import { persist } from "zustand/middleware";

const systemDark = matchMedia("(prefers-color-scheme: dark)");

/** `undefined` follows the system. */
const useChoice = create(persist<{ dark?: boolean }>(() => ({}), { name: "drydock.theme" }));

export const useDark = create(() => false);

function update(): void {
  const dark = useChoice.getState().dark ?? systemDark.matches;
  document.documentElement.dataset.theme = dark ? "dark" : "light";
  useDark.setState(dark, true);
}

/** Switching to what the system has goes back to following it. */
export function toggleTheme(): void {
  const dark = !useDark.getState();
  useChoice.setState({ dark: dark === systemDark.matches ? undefined : dark });
}

useChoice.subscribe(update);
systemDark.addEventListener("change", update);
update();
