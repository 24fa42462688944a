/** The uploaded glTF models that a fight's characters name. */

import { useQueries } from "@tanstack/react-query";
import { LoadingManager, type Object3D } from "three";
import { GLTFLoader, type GLTF } from "three/addons/loaders/GLTFLoader.js";

import { api, unwrap, type Schemas } from "../api/client";
import type { Recording } from "../playback/Recording";
import { displayOf, type Display } from "./display";
import type { RootNode } from "./root";

export type Model = GLTF & { root?: RootNode };

export const modelKey = ({ model, root }: Display) => JSON.stringify([model, root]);

/** A model that cannot be imported has no root, and an unknown `joint` is ignored. */
async function findRoot(name: string, joint?: string): Promise<Schemas["ModelRoot"]> {
  const call = api.GET("/v1/models/{name}/root", {
    params: { path: { name }, query: { root: joint } },
  });
  if ((await call).response.status !== 422) return unwrap(call);
  return joint === undefined ? { node: null, hips: false } : findRoot(name);
}

async function loadModel(name: string, joint: string | undefined): Promise<Model> {
  const [bytes, root] = await Promise.all([
    unwrap(api.GET("/v1/models/{name}", { params: { path: { name } }, parseAs: "arrayBuffer" })),
    findRoot(name, joint),
  ]);
  // A model is somebody's file: it may not make the page fetch an address of its choosing.
  const contained = new LoadingManager().setURLModifier((url) => {
    if (/^(data|blob):/.test(url)) return url;
    throw new Error(`It needs another file, ${url}. Export it as one GLB.`);
  });
  try {
    const gltf = await new GLTFLoader(contained).parseAsync(bytes, "");
    // A track names a nameless node by its uuid, which an actor's copy of the node does not keep.
    gltf.scene.traverse((node) => (node.name ||= node.uuid));
    if (root.node === null) return gltf;
    const node = (await gltf.parser.getDependency("node", root.node)) as Object3D;
    return { ...gltf, root: { ...root, name: node.name } };
  } catch (error) {
    // The loader's own words tell a programmer which decoder to add.
    const compression = /Meshopt|DRACO|KTX2/.exec(String(error))?.[0];
    if (!compression) throw error;
    throw new Error(`It is compressed with ${compression}. Export it without compression.`, {
      cause: error,
    });
  }
}

export function useModels(recording: Recording) {
  const characters = Object.keys(recording.setting.characters);
  const displays = characters.map((key) => displayOf(recording, key));
  const wanted = [...new Map(displays.map((display) => [modelKey(display), display]))].flatMap(
    ([key, { model, root }]) => (model === undefined ? [] : { key, name: model, root }),
  );
  const queries = useQueries({
    queries: wanted.map(({ name, root }) => ({
      queryKey: ["models", name, root],
      queryFn: () => loadModel(name, root),
      staleTime: Infinity,
      structuralSharing: false,
    })),
  });
  const results = queries.map((query, index) => ({ ...wanted[index]!, query }));
  return {
    models: new Map(
      results.flatMap(({ key, query }) => (query.data ? [[key, query.data] as const] : [])),
    ),
    loading: results.filter(({ query }) => query.isPending).map(({ name }) => name),
    failures: results.flatMap(({ name, query }) =>
      query.error ? [{ name, error: query.error }] : [],
    ),
  };
}
