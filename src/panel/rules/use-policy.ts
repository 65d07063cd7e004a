import { useRef } from 'preact/hooks';
import { compilePolicy, type Policy } from '../../policy/policy';
import { preset } from '../../policy/presets';
import { versioned } from '../../policy/ruleset';
import { readInForce } from '../../store/rulesets';
import { database } from '../kit/database';
import { currentView } from '../kit/navigation';
import { type Query, useQuery } from '../kit/query';
import { log } from '../kit/state';
import { updateRecent } from './recent';

/** The policy in force. It stays the same object until a version changes, however often the log grows. */
export function usePolicy(): Query<Policy> {
  const known = useRef<Policy | undefined>(undefined);
  const isShown = currentView.value === 'rules';
  return useQuery(async () => {
    if (known.current && !isShown) return known.current;
    void updateRecent();
    // On a new install the panel can open before the worker has stored the default.
    const { own, managed } = (await readInForce(database())) ?? { own: versioned(preset()), managed: undefined };
    const last = known.current;
    const isSame = last?.own.version === own.version && last.managed?.version === managed?.version;
    known.current = isSame ? last : compilePolicy({ own, managed });
    return known.current;
  }, [isShown, log.value]);
}
