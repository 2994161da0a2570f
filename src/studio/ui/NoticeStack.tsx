import { X } from "lucide-react";
import type { ReactNode } from "react";
import { Button, IconButton } from "./Button.tsx";
import { dismiss, useNotices } from "./notices.ts";
import { ToneIcon } from "./Status.tsx";
import css from "./overlay.module.css";

export function NoticeStack(): ReactNode {
  const notices = useNotices((state) => state.notices);
  return (
    <div className={css.notices} role="log" aria-label="Notices">
      {notices.map(({ id, message, tone = "success", action }) => (
        <div key={id} className={css.notice} role={tone === "error" ? "alert" : undefined}>
          <ToneIcon tone={tone} />
          <p>{message}</p>
          {action && (
            <Button
              onClick={() => {
                dismiss(id);
                action.run();
              }}
            >
              {action.label}
            </Button>
          )}
          <IconButton icon={X} label="Dismiss" onClick={() => dismiss(id)} />
        </div>
      ))}
    </div>
  );
}
