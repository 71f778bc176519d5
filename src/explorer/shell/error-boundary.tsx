import { Component, type ReactNode } from 'react';
import { MessagePage } from '../parts/states.js';

/** Shows a page's failure, such as a script that did not load, in place of the page. Only a class can catch one. */
export class ErrorBoundary extends Component<{ children: ReactNode }, { error?: unknown }> {
  override state: { error?: unknown } = {};

  static getDerivedStateFromError(error: unknown): { error: unknown } {
    return { error };
  }

  override render(): ReactNode {
    if (!this.state.error) return this.props.children;
    return (
      <MessagePage title="This page could not be shown">
        {String(this.state.error)}. <a href={location.href}>Reload it</a>; what you typed is kept.
      </MessagePage>
    );
  }
}
