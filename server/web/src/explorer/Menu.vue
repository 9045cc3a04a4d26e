<script setup>
import { ref } from "vue";

defineProps({ name: String, isMarked: Boolean });

const menu = ref();

addEventListener("pointerdown", (event) => menu.value.contains(event.target) || (menu.value.open = false), true);

function leave() {
  menu.value.open = false;
  menu.value.querySelector("summary").focus();
}
</script>

<template>
  <details ref="menu" class="menu" name="menu" @keydown.esc="leave">
    <summary class="button quiet" :class="{ marked: isMarked }">{{ name }}</summary>
    <div class="sheet"><slot /></div>
  </details>
</template>
