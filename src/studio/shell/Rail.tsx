import { House, Moon, Sun } from "lucide-react";
import type { ReactNode } from "react";
import { showHome } from "../overview/views.ts";
import { useScreen } from "../state/screen.ts";
import { toggleTheme, useDark } from "../state/theme.ts";
import { IconButton } from "../ui/Button.tsx";
import { Spacer } from "../ui/Layout.tsx";
import { SIDEBAR_PANELS } from "./panels.ts";
import css from "./shell.module.css";

export function Rail(): ReactNode {
  const sidebar = useScreen((screen) => screen.sidebar);
  const atHome = useScreen(({ open }) => open === undefined);
  const dark = useDark();
  return (
    <nav className={css.rail} aria-label="Panels" data-region>
      <IconButton icon={House} label="Overview" aria-pressed={atHome} onClick={() => showHome()} />
      {SIDEBAR_PANELS.map(({ id, title, icon }) => (
        <IconButton
          key={id}
          icon={icon}
          label={title}
          aria-pressed={sidebar === id}
          onClick={() => useScreen.setState({ sidebar: sidebar === id ? undefined : id })}
        />
      ))}
      <Spacer />
      <IconButton icon={dark ? Sun : Moon} label={dark ? "Switch to light" : "Switch to dark"} onClick={toggleTheme} />
    </nav>
  );
}
