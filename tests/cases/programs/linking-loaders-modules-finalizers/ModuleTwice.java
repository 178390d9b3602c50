import java.lang.module.*;
import java.util.*;

public class ModuleTwice {
    static void define(ClassLoader loader, String name, String pkg) {
        ModuleDescriptor d = ModuleDescriptor.newModule(name).packages(Set.of(pkg)).build();
        ModuleReference ref = new ModuleReference(d, null) {
            public ModuleReader open() { throw new UnsupportedOperationException(); }
        };
        ModuleFinder finder = new ModuleFinder() {
            public Optional<ModuleReference> find(String n) { return n.equals(name) ? Optional.of(ref) : Optional.empty(); }
            public Set<ModuleReference> findAll() { return Set.of(ref); }
        };
        Configuration cf = ModuleLayer.boot().configuration().resolve(finder, ModuleFinder.of(), Set.of(name));
        try {
            ModuleLayer.boot().defineModules(cf, n -> loader);
            System.out.println(name + " with " + pkg + ": defined");
        } catch (LayerInstantiationException e) {
            System.out.println(name + " with " + pkg + ": refused");
        }
    }

    public static void main(String[] args) {
        ClassLoader loader = new ClassLoader() {};
        define(loader, "shop", "cart");
        define(loader, "shop", "till");
        define(loader, "market", "cart");
        define(loader, "pretender", "java.extra");
    }
}
