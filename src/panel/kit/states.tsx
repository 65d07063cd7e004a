// What a view shows in place of its content.
import type { ComponentChildren } from 'preact';
import { useErrorBoundary } from 'preact/hooks';
import { messageOf } from '../../protocol/message-of';
import { Button } from './buttons';
import { Icon } from './icon';
import { Notice } from './notice';
import { t } from './text';

export function Empty({ title, children }: { title: string; children?: ComponentChildren }) {
  return (
    <div class="state">
      <Icon name="hatch" />
      <strong>{title}</strong>
      {children && <div>{children}</div>}
    </div>
  );
}

export function Loading() {
  return (
    <div class="state" role="status">
      {t('kit_loading')}
    </div>
  );
}

export function ErrorState({ message, onRetry }: { message: string; onRetry?: () => unknown }) {
  return (
    <Notice tone="danger" alert>
      <strong>{t('kit_error')}</strong>
      <p>{message}</p>
      {onRetry && <Button onPress={onRetry}>{t('kit_retry')}</Button>}
    </Notice>
  );
}

/** Keeps a fault in one part from blanking the rest of the panel. */
export function ErrorBoundary({ children }: { children: ComponentChildren }) {
  const [error, reset] = useErrorBoundary();
  return error ? <ErrorState message={messageOf(error)} onRetry={reset} /> : children;
}
