packages:
  - packages/*
ignoredBuiltDependencies:
  - esbuild
  - protobufjs
verifyDepsBeforeRun: install
