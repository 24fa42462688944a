/** The uploaded glTF models that a fight's characters name. */

import { useQueries } from "@tanstack/react-query";
import { LoadingManager } from "three";
import { GLTFLoader, type GLTF } from "three/addons/loaders/GLTFLoader.js";

import { api, unwrap } from "../api/client";
import type { Recording } from "../playback/Recording";
import { displayOf } from "./display";

async function loadModel(name: string): Promise<GLTF> {
  const bytes = await unwrap(
    api.GET("/v1/models/{name}", { params: { path: { name } }, parseAs: "arrayBuffer" }),
  );
  // A model is somebody's file: it may not make the page fetch an address of its choosing.
  const contained = new LoadingManager().setURLModifier((url) => {
    if (/^(data|blob):/.test(url)) return url;
    throw new Error(`It needs another file, ${url}. Export it as one GLB.`);
  });
  try {
    const gltf = await new GLTFLoader(contained).parseAsync(bytes, "");
    // A track names a nameless node by its uuid, which an actor's copy of the node does not keep.
    gltf.scene.traverse((node) => (node.name ||= node.uuid));
    return gltf;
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
  const names = [...new Set(characters.flatMap((key) => displayOf(recording, key).model ?? []))];
  const queries = useQueries({
    queries: names.map((name) => ({
      queryKey: ["models", name],
      queryFn: () => loadModel(name),
      staleTime: Infinity,
      structuralSharing: false,
    })),
  });
  const results = queries.map((query, index) => ({ name: names[index]!, query }));
  return {
    models: new Map(
      results.flatMap(({ name, query }) => (query.data ? [[name, query.data] as const] : [])),
    ),
    loading: results.filter(({ query }) => query.isPending).map(({ name }) => name),
    failures: results.flatMap(({ name, query }) =>
      query.error ? [{ name, error: query.error }] : [],
    ),
  };
}
