<script setup>
import { themeColour } from "./appearance.js";

defineProps({ node: Object });
</script>

<template>
  <i v-if="node.cluster" class="mark" :style="{ '--kind': `var(${themeColour(node.cluster)})` }" />
  <i v-else class="mark" :class="`is-${node.type}`" />
</template>
