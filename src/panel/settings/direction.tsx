import { SiteText } from '../kit/site-text';
import { rich } from '../kit/text';

/** The two sites of a trust. */
export function Direction({ from, to }: { from: string; to: string }) {
  const [source, target] = [from, to].map((site) => <SiteText key={site} text={site} code fixed limit={253} />);
  return <>{rich('settings_direction', source, target)}</>;
}
