// The package is pinned: 1.6, the first with types of its own, crashes Node 20 when it is loaded.
declare module "fs-native-extensions" {
  export function tryLock(descriptor: number): boolean;
}
