<script setup>
import Mark from "./Mark.vue";
import { number, weightOf } from "./site.js";

defineProps({ node: Object });
</script>

<template>
  <button class="row" :data-uri="node.uri">
    <Mark :node />
    <span class="name">{{ node.label }} <span v-if="node.year" class="note">{{ node.year }}</span></span>
    <span class="count" :title="weightOf(node)">{{ number(node.weight) }}</span>
  </button>
</template>
