<script setup>
// The site's suggest.js serves every input that has `data-suggest`.
import { ref } from "vue";

import { types } from "./site.js";

defineProps({ hint: String });
const emit = defineEmits(["choose"]);

const input = ref();

function choose(name) {
  input.value.value = "";
  if (name) emit("choose", name);
}
</script>

<template>
  <form class="search picker" @submit.prevent="choose(input.value.trim())" @suggestion.prevent="choose($event.detail.path)">
    <input ref="input" type="search" :data-suggest="types.join()" autocomplete="off" :placeholder="hint" :aria-label="hint" />
  </form>
</template>
