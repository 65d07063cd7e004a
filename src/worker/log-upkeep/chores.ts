/** What upkeep loads once there is work for it, which most workers never see. */

export { dropAbandonedReviews } from '../../store/log/review-copies';
export { summarizeFullBlocks } from '../../store/log/summaries';
export { erase, MEGABYTE, prune } from './pruning';
