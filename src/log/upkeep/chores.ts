/** What upkeep loads once there is work for it, which most workers never see. */

export { dropAbandonedReviews } from '../store/review-copies';
export { noteRenewed, outdatedBlocks, renewSummary, summarizeFullBlocks } from '../store/summaries';
export { erase, MEGABYTE, prune } from './pruning';
