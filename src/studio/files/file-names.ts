export const YAML_OR_JSON = /\.(ya?ml|json)$/i;
