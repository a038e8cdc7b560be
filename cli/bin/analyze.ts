void import('../main.ts').then(({ main }) => main(['analyze', ...process.argv.slice(2)]));
