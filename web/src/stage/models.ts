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
  return new GLTFLoader(contained).parseAsync(bytes, "");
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
