/** What `local` models are sampled at when a study gives no temperature. */
export const LOCAL_TEMPERATURE = 0.8;
