import '../../src/panel/shell/no-eval';
import '../../src/panel/styles/tokens.css';
import '../../src/panel/styles/base.css';
import '../../src/panel/styles/controls.css';
import '../../src/panel/styles/values.css';
import { startPasskeyWindow } from '../../src/panel/passkey/window-page';

startPasskeyWindow(document.body);
