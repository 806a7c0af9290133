packages:
  - packages/*
ignoredBuiltDependencies:
  - esbuild
verifyDepsBeforeRun: install
