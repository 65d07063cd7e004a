declare module 'crx3' {
  type Options = { keyPath: string; crxPath: string; xmlPath: string; crxURL: string };
  export default function crx3(files: string[], options: Options): Promise<{ appId: string }>;
}
