packages:
  - apps/*
  - packages/*
  - prisma
  - tests
  - e2e
  - bench

# Lets `npm start` and `npm test` work on a bare clone.
verifyDepsBeforeRun: install

allowBuilds:
  "@prisma/engines": false
  "@scarf/scarf": false
  esbuild: false
  prisma: false
