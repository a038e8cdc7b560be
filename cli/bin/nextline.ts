void import('../main.ts').then(({ main }) => main(process.argv.slice(2)));
