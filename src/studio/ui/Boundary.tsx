import { Bug } from "lucide-react";
import { Component, type ReactNode } from "react";
import { Button } from "./Button.tsx";
import { EmptyState } from "./Status.tsx";

/** Keeps a fault to one part of the screen. */
export class Boundary extends Component<{ children: ReactNode }, { fault?: Error }> {
  override state: { fault?: Error } = {};

  static getDerivedStateFromError(fault: Error): { fault: Error } {
    return { fault };
  }

  override render(): ReactNode {
    const { fault } = this.state;
    if (!fault) return this.props.children;
    return (
      <EmptyState
        icon={Bug}
        title="This part failed"
        actions={<Button onClick={() => this.setState({ fault: undefined })}>Try again</Button>}
      >
        Your files are not affected. {fault.message}
      </EmptyState>
    );
  }
}
