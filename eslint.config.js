import js from '@eslint/js';
import globals from 'globals';

export default [
  { ignores: ['**/target/', '**/dist/', '**/pkg/', '**/wasm/'] },
  js.configs.recommended,
  {
    languageOptions: { globals: { ...globals.browser } },
    rules: {
      eqeqeq: ['error', 'smart'],
      'prefer-const': 'error',
      'no-var': 'error',
      // Names of files, nodes and URL keys come from users: they reach the page as text only.
      'no-restricted-properties': [
        'error',
        ...['innerHTML', 'outerHTML', 'insertAdjacentHTML'].map((property) => ({ property })),
      ],
    },
  },
  { ignores: ['web/**'], languageOptions: { globals: { ...globals.node } } },
];
