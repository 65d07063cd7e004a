import '../../src/panel/shell/no-eval';
import '../../src/panel/styles/tokens.css';
import '../../src/panel/styles/base.css';
import '../../src/panel/styles/controls.css';
import '../../src/panel/styles/values.css';
import { h, render } from 'preact';
import { ReviewerPage } from '../../src/panel/activity/reviewer/reviewer-page';

render(h(ReviewerPage, null), document.body);
