export default { test: { include: ["**/src/test/js/**/*.test.js"], exclude: ["**/node_modules", "**/target"] } };
