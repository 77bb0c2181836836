// Fixes that rules of any family offer.
import type { Setting } from '../readers/reading';
import type { FixOffer, Job } from './rule';

export function changeTo(setting: Setting, value: string | undefined): FixOffer[] {
  return value === undefined ? [] : [{ title: `Change to ${value}`, safe: false, edits: setting.value.replace(value) }];
}

/** Rewrites the key where the job itself sets it, and adds it otherwise. */
export function setKey({ config, launch }: Job, key: string, value: string, near?: Setting): FixOffer {
  const current = config.contenders(key).find((setting) => config.applies(setting));
  const edits = current && config.isOwn(current) ? current.value.replace(value) : launch.add([[key, value]], near);
  return { title: `Set ${key} to ${value}`, safe: false, edits };
}
