// The tests lie outside this folder, with all the others. tests/run limits their time.
export default {
  server: { fs: { allow: ["../tests"] } },
  test: { dir: "../tests/web", testTimeout: 0, hookTimeout: 0 },
};
